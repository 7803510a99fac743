"""The field guide in the window: the card under the pointer, the ride, the census and the way back."""
