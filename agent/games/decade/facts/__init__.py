"""Facts on character sheets, as text: overhearing them, wording them and comparing them. No model is used."""
