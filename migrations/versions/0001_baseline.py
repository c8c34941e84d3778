from alembic import op

from workbench.store.tables import metadata

revision = "0001"
down_revision = None


def upgrade() -> None:
    metadata.create_all(op.get_bind())
    from workbench.store.views import VIEWS

    for view in VIEWS:
        op.execute(view)
    op.execute("INSERT INTO archive_state VALUES (1, 0, 1, 1)")
