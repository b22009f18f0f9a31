"""One public board that anyone in the channel may play."""
