"""The site's pages. They play through the same API as any other client."""
