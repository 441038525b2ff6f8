"""These add contests to the commands of `hourly`. Django takes a command from the app that is listed first."""
