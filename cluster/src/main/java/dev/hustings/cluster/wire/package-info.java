/** Turns a protocol's values into bytes and back, without Java serialization. Start from {@link dev.hustings.cluster.wire.Codec}. */
@NullMarked
package dev.hustings.cluster.wire;

import org.jspecify.annotations.NullMarked;
