"""The five games that come with hackdeck. Each is a plug-in, as any other game would be."""
