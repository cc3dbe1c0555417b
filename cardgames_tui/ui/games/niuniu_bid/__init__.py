"""明牌抢庄 at the table."""
