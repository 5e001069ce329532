"""Tables as papers, READMEs and spreadsheets print them. `referee`, `results` and `audit` share this reader."""
