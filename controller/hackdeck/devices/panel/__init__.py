"""The OLED panel and its I2C bus."""
