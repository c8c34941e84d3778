"""Which passages hold each stem. These rows belong to an index, beside its concepts."""

from sqlalchemy import LargeBinary

from workbench.store.tables.columns import Name, derived, key, required

stems = derived("stems", key("stem", Name), required("block_id"), required("first_posting"), required("passage_count"))

# Rare stems share a blob: one for each would take longer to write than all the rest.
stem_postings = derived("stem_postings", key("block_id"), required("postings", LargeBinary), clustered=False)
