"""The people who may use a served ledger, and the requests that they have sent."""
