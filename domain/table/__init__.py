"""What all games share: seats, joining, resigning, clocks, takebacks and disputes."""
