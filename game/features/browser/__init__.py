"""The pattern browser: the library, Recent and the user's folders, and the card that saves into them."""
