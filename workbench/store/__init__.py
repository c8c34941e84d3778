"""Tables, bulk loading, ranking and paging: the only code that speaks SQL."""
