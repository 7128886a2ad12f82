#pragma once

#include "bytecode/AnnotationConstants.h"
#include "bytecode/ConstantPool.h"
#include "jdk/Guest.h"

// Reflection keeps annotations as bytes, and looks their constants up in the class whenever it first parses them. The
// class may have been redefined by then. So an index always means the same: that of the class's first revision, or
// beyond those one of the constants that later revisions have needed.
namespace hunch::jdk {

using bytecode::AnnotationFormat;

/// Null for an attribute that is absent.
Array* newAnnotationBytes(Thread& thread, const runtime::Revision& from, bytecode::ByteSpan attribute,
                          AnnotationFormat format);

struct PooledConstant {
  const bytecode::ConstantPool* pool;
  uint32_t index; ///< It may be out of range.
};

PooledConstant findAnnotationConstant(Class& type, uint32_t index);

} // namespace hunch::jdk
