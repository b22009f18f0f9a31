"""A live race: one fresh deal, one deadline, and one post that follows everyone."""
