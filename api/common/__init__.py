"""What all routes share: authentication, parsing, errors and paging."""
