#include "bytecode/ClassFile.h"
