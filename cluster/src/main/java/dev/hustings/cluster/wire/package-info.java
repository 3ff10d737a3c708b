/** Turns a protocol's values into bytes and back, without Java serialization. A {@link dev.hustings.cluster.wire.Vocabulary} says which types may cross. */
@NullMarked
package dev.hustings.cluster.wire;

import org.jspecify.annotations.NullMarked;
