"""What can befall a unit: conditions, Stress, damage and loss."""
