"""What an admin can change and look up."""
