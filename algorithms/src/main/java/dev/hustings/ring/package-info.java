/**
 * Election on rings: seven algorithms for unidirectional rings, and R1 and R2 for bidirectional rings with a silently
 * dead link. Start from {@link dev.hustings.ring.Rings}.
 */
@NullMarked
package dev.hustings.ring;

import org.jspecify.annotations.NullMarked;
