"""Works out how a sheet, a match or a judge's act changes a tournament. Nothing here is stored."""
