/** Write-and-snapshot protocols, and the two memories on which they run by passing messages. Start at {@link dev.hustings.memory.Code} and {@link dev.hustings.memory.SharedMemory}. */
@NullMarked
package dev.hustings.memory;

import org.jspecify.annotations.NullMarked;
