"""All that costs in step with a game's length. The server runs it in processes of its own."""
