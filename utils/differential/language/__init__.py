"""Random programs about the language: types, operators, calls and control flow."""
