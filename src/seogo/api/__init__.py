"""The public calls, one module for each job. `seogo` re-exports them."""
