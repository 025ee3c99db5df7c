"""Boards, verdicts and traces as terminal text, pictures and pages."""
