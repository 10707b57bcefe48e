"""More kinds of slip for the shared tool that plants mistakes in real feedstocks."""
