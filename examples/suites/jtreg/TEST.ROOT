# jtreg finds the root of a suite by this file.
requiredVersion=7+1
