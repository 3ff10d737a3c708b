/** Internal: where a command's results go: text or JSON, the progress bar, files and the exit status. */
@NullMarked
package dev.hustings.cli.output;

import org.jspecify.annotations.NullMarked;
