"""Markers' sheets and pages: written answers on their way out, and marks on their way back."""
