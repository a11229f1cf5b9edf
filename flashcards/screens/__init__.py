"""The Textual app. Text from cards and students reaches it only as Content, which is never read as markup."""
