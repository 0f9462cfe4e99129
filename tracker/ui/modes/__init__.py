"""What the keys mean at any moment. The router keeps these on a stack."""
