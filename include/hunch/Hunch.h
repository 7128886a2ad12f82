#pragma once

// All of Hunch's API for embedding a language. docs/api.md is the guide.

#include "hunch/Bench.h"
#include "hunch/Builder.h"
#include "hunch/ClassFile.h"
#include "hunch/Engine.h"
#include "hunch/Errors.h"
#include "hunch/Type.h"
#include "hunch/Value.h"
