"""Runs the migrations on the connection that `Database` hands over, within its transaction, or prints their SQL."""

from alembic import context

given = context.config.attributes
if context.is_offline_mode():
    context.configure(dialect_name=given["dialect"], literal_binds=True, transactional_ddl=False)
else:
    context.configure(connection=given["connection"], transactional_ddl=True, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
