"""The room's lights and props, which are reached through an MQTT broker."""
