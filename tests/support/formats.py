"""An empty PostgreSQL database of an earlier format."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from spit.store import migrations


def database_of_format(postgres, revision):
    url = postgres.new_database()
    engine = create_engine(url.replace("postgresql", "postgresql+psycopg"))
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(config, revision)
    engine.dispose()
    return url
