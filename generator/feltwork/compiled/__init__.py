"""Kernels over one flat memory, which give the same bits natively and as WebAssembly."""
