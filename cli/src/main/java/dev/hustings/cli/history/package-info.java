/** Reads and writes the JSON file that holds a group's history. */
@NullMarked
package dev.hustings.cli.history;

import org.jspecify.annotations.NullMarked;
