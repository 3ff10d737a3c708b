/** Internal: the {@code sweep} and {@code reproduce} commands. */
@NullMarked
package dev.hustings.cli.sweeps;

import org.jspecify.annotations.NullMarked;
