//! Takes out what a panic would say. Wasm has nowhere to print it, so a panic shows only as a trap either way.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, Unreachable, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, Module};

/// Whether a function is one of the standard library's that only panic. One that is missed merely stays in.
fn only_panics(name: &str) -> bool {
    let is_standard = name.starts_with("core::") || name.starts_with("core[");
    is_standard
        && ["::panicking::", "::slice_index_fail", "_failed", "::slice_error_fail"]
            .iter()
            .any(|part| name.contains(part))
}

struct Trapper(HashSet<FunctionId>);

impl VisitorMut for Trapper {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        let is_panic = |instruction: &Instr| matches!(instruction, Instr::Call(call) if self.0.contains(&call.func));
        let Some(call) = block.instrs.iter().position(|(instruction, _)| is_panic(instruction)) else { return };
        block.instrs.truncate(call);
        while block.instrs.pop_if(|(instruction, _)| is_argument(instruction)).is_some() {}
        block.instrs.push((Unreachable {}.into(), Default::default()));
    }
}

fn is_argument(instruction: &Instr) -> bool {
    matches!(instruction, Instr::Const(_) | Instr::LocalGet(_) | Instr::Binop(_) | Instr::Unop(_))
}

/// Zeroes each `Location` and its source file's path. It is four words, and the first two are the path's address and length.
fn blank_locations(bytes: &mut [u8], first_address: usize) {
    let word = |bytes: &[u8], at: usize| u32::from_le_bytes(std::array::from_fn(|byte| bytes[at + byte])) as usize;
    let mut paths = Vec::new();
    for at in (0..bytes.len().saturating_sub(15)).filter(|at| (first_address + at).is_multiple_of(4)) {
        let Some(start) = word(bytes, at).checked_sub(first_address) else { continue };
        let path = bytes.get(start..=start + word(bytes, at + 4)).unwrap_or_default();
        if path.ends_with(b".rs\0") && path.iter().filter(|&&byte| byte == 0).count() == 1 {
            paths.push(start..start + path.len());
            bytes[at..at + 16].fill(0);
        }
    }
    for path in paths {
        bytes[path].fill(0);
    }
}

pub(crate) fn silence(module: &mut Module) {
    let panics = module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(only_panics));
    let mut trapper = Trapper(panics.map(|function| function.id()).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut trapper, function, function.entry_block());
    }
    let segments: Vec<_> = module.data.iter().map(|segment| segment.id()).collect();
    for id in segments {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind {
            blank_locations(&mut segment.value, address as usize);
        }
    }
    walrus::passes::gc::run(module);
}
