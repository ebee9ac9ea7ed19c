"""The figures of one character, with no attack in view."""
