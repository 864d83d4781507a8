"""`spit check`: trying a site from outside, and naming the fix for each fault."""
