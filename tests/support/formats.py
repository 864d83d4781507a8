"""Empty databases of earlier formats."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, text

from spit.store import migrations, schema


def _migrate_to(db, revision):
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(Path(migrations.__file__).parent))
    command.upgrade(config, revision)


def back_to(db, revision):
    """Leaves an empty database of that format in place of this one, and gives its tables."""
    schema.metadata.drop_all(db)
    db.execute(text("DROP TABLE alembic_version"))
    _migrate_to(db, revision)
    (old := MetaData()).reflect(db)
    return old.tables


def database_of_format(postgres, revision):
    url = postgres.new_database()
    engine = create_engine(url.replace("postgresql", "postgresql+psycopg"))
    with engine.begin() as connection:
        _migrate_to(connection, revision)
    engine.dispose()
    return url
