def one_line(message: object) -> str:
    """Databases and their programs spread an error over several lines, and a log or a refusal has room for one."""
    return " ".join(str(message).split())
