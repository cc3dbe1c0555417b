"""The browser's transport. Nothing outside this package imports aiohttp or segno."""
