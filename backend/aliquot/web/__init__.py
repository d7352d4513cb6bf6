"""What every route shares: the error shape, guards, dependencies and static pages."""
