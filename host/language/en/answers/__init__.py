"""How players say answers, and how recognisers write them down."""
