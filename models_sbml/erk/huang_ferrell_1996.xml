<?xml version="1.0" encoding="UTF-8"?>
<!-- Created by libAntimony version v3.3.0 with libSBML version 5.21.2. -->
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2">
  <model metaid="huang_ferrell_1996" id="huang_ferrell_1996" name="Huang and Ferrell 1996, as in the ERK multimodel study" timeUnits="second">
    <listOfCompartments>
      <compartment sboTerm="SBO:0000410" id="default_compartment" spatialDimensions="3" size="1" constant="true"/>
    </listOfCompartments>
    <listOfSpecies>
      <species id="E1" compartment="default_compartment" initialConcentration="16530" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MKKK" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MKKK_E1" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKKK_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKKK_P_E2" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKK_MKKK_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKK_P_MKKK_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKK" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MKK_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKK_P_MKKPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MKK_PP_MKKPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK_MKK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK_P_MKK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MAPK_P" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK_P_MAPKPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK_PP" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="MAPK_PP_MAPKPase" compartment="default_compartment" initialConcentration="0" hasOnlySubstanceUnits="false" boundaryCondition="false" constant="false"/>
      <species id="E2" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MKKPase" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
      <species id="MAPKPase" compartment="default_compartment" hasOnlySubstanceUnits="false" boundaryCondition="true" constant="false"/>
    </listOfSpecies>
    <listOfParameters>
      <parameter id="MKKK_tot" value="0.003" constant="true"/>
      <parameter id="MKK_tot" value="1.2" constant="true"/>
      <parameter id="MAPK_tot" value="1.2" constant="true"/>
      <parameter id="E2_tot" value="0.0003" constant="true"/>
      <parameter id="MKKPase_tot" value="0.0003" constant="true"/>
      <parameter id="MAPKPase_tot" value="0.12" constant="true"/>
      <parameter id="a1" value="75" constant="true"/>
      <parameter id="d1" value="0.75" constant="true"/>
      <parameter id="k1" value="21.75" constant="true"/>
      <parameter id="a2" value="75" constant="true"/>
      <parameter id="d2" value="0.75" constant="true"/>
      <parameter id="k2" value="21.75" constant="true"/>
      <parameter id="a3" value="75" constant="true"/>
      <parameter id="d3" value="0.75" constant="true"/>
      <parameter id="k3" value="21.75" constant="true"/>
      <parameter id="a4" value="75" constant="true"/>
      <parameter id="d4" value="0.75" constant="true"/>
      <parameter id="k4" value="21.75" constant="true"/>
      <parameter id="a5" value="75" constant="true"/>
      <parameter id="d5" value="0.75" constant="true"/>
      <parameter id="k5" value="21.75" constant="true"/>
      <parameter id="a6" value="75" constant="true"/>
      <parameter id="d6" value="0.75" constant="true"/>
      <parameter id="k6" value="21.75" constant="true"/>
      <parameter id="a7" value="75" constant="true"/>
      <parameter id="d7" value="0.75" constant="true"/>
      <parameter id="k7" value="21.75" constant="true"/>
      <parameter id="a8" value="75" constant="true"/>
      <parameter id="d8" value="0.75" constant="true"/>
      <parameter id="k8" value="21.75" constant="true"/>
      <parameter id="a9" value="75" constant="true"/>
      <parameter id="d9" value="0.75" constant="true"/>
      <parameter id="k9" value="21.75" constant="true"/>
      <parameter id="a10" value="75" constant="true"/>
      <parameter id="d10" value="0.75" constant="true"/>
      <parameter id="k10" value="21.75" constant="true"/>
    </listOfParameters>
    <listOfRules>
      <assignmentRule variable="MKKK">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MKKK_tot </ci>
            <apply>
              <plus/>
              <ci> MKKK_E1 </ci>
              <ci> MKKK_P </ci>
              <ci> MKKK_P_E2 </ci>
              <ci> MKK_MKKK_P </ci>
              <ci> MKK_P_MKKK_P </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="MKK">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MKK_tot </ci>
            <apply>
              <plus/>
              <ci> MKK_MKKK_P </ci>
              <ci> MKK_P </ci>
              <ci> MKK_P_MKKPase </ci>
              <ci> MKK_P_MKKK_P </ci>
              <ci> MKK_PP </ci>
              <ci> MKK_PP_MKKPase </ci>
              <ci> MAPK_MKK_PP </ci>
              <ci> MAPK_P_MKK_PP </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="MAPK">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MAPK_tot </ci>
            <apply>
              <plus/>
              <ci> MAPK_MKK_PP </ci>
              <ci> MAPK_P </ci>
              <ci> MAPK_P_MAPKPase </ci>
              <ci> MAPK_P_MKK_PP </ci>
              <ci> MAPK_PP </ci>
              <ci> MAPK_PP_MAPKPase </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="E2">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> E2_tot </ci>
            <ci> MKKK_P_E2 </ci>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="MKKPase">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MKKPase_tot </ci>
            <apply>
              <plus/>
              <ci> MKK_P_MKKPase </ci>
              <ci> MKK_PP_MKKPase </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
      <assignmentRule variable="MAPKPase">
        <math xmlns="http://www.w3.org/1998/Math/MathML">
          <apply>
            <minus/>
            <ci> MAPKPase_tot </ci>
            <apply>
              <minus/>
              <ci> MAPK_P_MAPKPase </ci>
              <ci> MAPK_PP_MAPKPase </ci>
            </apply>
          </apply>
        </math>
      </assignmentRule>
    </listOfRules>
    <listOfReactions>
      <reaction id="r1" reversible="true">
        <listOfReactants>
          <speciesReference species="MKKK" stoichiometry="1" constant="true"/>
          <speciesReference species="E1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKKK_E1" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a1 </ci>
                <ci> MKKK </ci>
                <ci> E1 </ci>
              </apply>
              <apply>
                <times/>
                <ci> d1 </ci>
                <ci> MKKK_E1 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r2" reversible="false">
        <listOfReactants>
          <speciesReference species="MKKK_E1" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKKK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="E1" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k1 </ci>
              <ci> MKKK_E1 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r3" reversible="true">
        <listOfReactants>
          <speciesReference species="MKKK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="E2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKKK_P_E2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a2 </ci>
                <ci> MKKK_P </ci>
                <ci> E2 </ci>
              </apply>
              <apply>
                <times/>
                <ci> d2 </ci>
                <ci> MKKK_P_E2 </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r4" reversible="false">
        <listOfReactants>
          <speciesReference species="MKKK_P_E2" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKKK" stoichiometry="1" constant="true"/>
          <speciesReference species="E2" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k2 </ci>
              <ci> MKKK_P_E2 </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r5" reversible="true">
        <listOfReactants>
          <speciesReference species="MKK" stoichiometry="1" constant="true"/>
          <speciesReference species="MKKK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_MKKK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a3 </ci>
                <ci> MKK </ci>
                <ci> MKKK_P </ci>
              </apply>
              <apply>
                <times/>
                <ci> d3 </ci>
                <ci> MKK_MKKK_P </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r6" reversible="false">
        <listOfReactants>
          <speciesReference species="MKK_MKKK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="MKKK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k3 </ci>
              <ci> MKK_MKKK_P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r7" reversible="true">
        <listOfReactants>
          <speciesReference species="MKK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="MKKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_P_MKKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a4 </ci>
                <ci> MKK_P </ci>
                <ci> MKKPase </ci>
              </apply>
              <apply>
                <times/>
                <ci> d4 </ci>
                <ci> MKK_P_MKKPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r8" reversible="false">
        <listOfReactants>
          <speciesReference species="MKK_P_MKKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK" stoichiometry="1" constant="true"/>
          <speciesReference species="MKKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k4 </ci>
              <ci> MKK_P_MKKPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r9" reversible="true">
        <listOfReactants>
          <speciesReference species="MKK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="MKKK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_P_MKKK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a5 </ci>
                <ci> MKK_P </ci>
                <ci> MKKK_P </ci>
              </apply>
              <apply>
                <times/>
                <ci> d5 </ci>
                <ci> MKK_P_MKKK_P </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r10" reversible="false">
        <listOfReactants>
          <speciesReference species="MKK_P_MKKK_P" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_PP" stoichiometry="1" constant="true"/>
          <speciesReference species="MKKK_P" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k5 </ci>
              <ci> MKK_P_MKKK_P </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r11" reversible="true">
        <listOfReactants>
          <speciesReference species="MKK_PP" stoichiometry="1" constant="true"/>
          <speciesReference species="MKKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_PP_MKKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a6 </ci>
                <ci> MKK_PP </ci>
                <ci> MKKPase </ci>
              </apply>
              <apply>
                <times/>
                <ci> d6 </ci>
                <ci> MKK_PP_MKKPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r12" reversible="false">
        <listOfReactants>
          <speciesReference species="MKK_PP_MKKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MKK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="MKKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k6 </ci>
              <ci> MKK_PP_MKKPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r13" reversible="true">
        <listOfReactants>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
          <speciesReference species="MKK_PP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_MKK_PP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a7 </ci>
                <ci> MAPK </ci>
                <ci> MKK_PP </ci>
              </apply>
              <apply>
                <times/>
                <ci> d7 </ci>
                <ci> MAPK_MKK_PP </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r14" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK_MKK_PP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="MKK_PP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k7 </ci>
              <ci> MAPK_MKK_PP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r15" reversible="true">
        <listOfReactants>
          <speciesReference species="MAPK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_P_MAPKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a8 </ci>
                <ci> MAPK_P </ci>
                <ci> MAPKPase </ci>
              </apply>
              <apply>
                <times/>
                <ci> d8 </ci>
                <ci> MAPK_P_MAPKPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r16" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK_P_MAPKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k8 </ci>
              <ci> MAPK_P_MAPKPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r17" reversible="true">
        <listOfReactants>
          <speciesReference species="MAPK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="MKK_PP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_P_MKK_PP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a9 </ci>
                <ci> MAPK_P </ci>
                <ci> MKK_PP </ci>
              </apply>
              <apply>
                <times/>
                <ci> d9 </ci>
                <ci> MAPK_P_MKK_PP </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r18" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK_P_MKK_PP" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_PP" stoichiometry="1" constant="true"/>
          <speciesReference species="MKK_PP" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k9 </ci>
              <ci> MAPK_P_MKK_PP </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r19" reversible="true">
        <listOfReactants>
          <speciesReference species="MAPK_PP" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_PP_MAPKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <minus/>
              <apply>
                <times/>
                <ci> a10 </ci>
                <ci> MAPK_PP </ci>
                <ci> MAPKPase </ci>
              </apply>
              <apply>
                <times/>
                <ci> d10 </ci>
                <ci> MAPK_PP_MAPKPase </ci>
              </apply>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
      <reaction id="r20" reversible="false">
        <listOfReactants>
          <speciesReference species="MAPK_PP_MAPKPase" stoichiometry="1" constant="true"/>
        </listOfReactants>
        <listOfProducts>
          <speciesReference species="MAPK_P" stoichiometry="1" constant="true"/>
          <speciesReference species="MAPKPase" stoichiometry="1" constant="true"/>
        </listOfProducts>
        <kineticLaw>
          <math xmlns="http://www.w3.org/1998/Math/MathML">
            <apply>
              <times/>
              <ci> k10 </ci>
              <ci> MAPK_PP_MAPKPase </ci>
            </apply>
          </math>
        </kineticLaw>
      </reaction>
    </listOfReactions>
  </model>
</sbml>
