"""No-limit hold'em teaching materials in which every number can be rebuilt and checked."""
