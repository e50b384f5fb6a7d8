"""Each step of By hand, written out in symbols and in numbers. Start reading at `steps.written`."""
