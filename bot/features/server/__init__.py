"""What a server has and its admins set: its daily post, panel, champion's role and welcome."""
