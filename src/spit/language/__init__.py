"""What Spit says, in each language. A language is a folder with a catalogue of messages."""
