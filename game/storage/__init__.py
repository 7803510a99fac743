"""What is kept in the user's folders between runs: settings, the autosave and Recent. No pygame here."""
