"""Running a Python or Java program and returning its trace."""
