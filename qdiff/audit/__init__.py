"""An audit runs a user's program, records its calls into the SDKs, and judges what they gave."""
