"""Life itself: rules, cells, the two engines behind `World`, file formats and analysis. No pygame here."""
